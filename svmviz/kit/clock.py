"""How much time a frame has, and whether that was enough."""

from dataclasses import dataclass

from svmviz.svm.budget import Deadline
from svmviz.svm.precision import Effort


@dataclass
class Clock:
    effort: Effort  # DRAFT in mid-drag, QUICK when the pointer rests, FULL in a job
    deadline: Deadline
    unfinished: bool = False  # the frame lacks something that more time would bring

    @property
    def is_draft(self) -> bool:
        return self.effort is Effort.DRAFT

    @property
    def in_job(self) -> bool:
        return self.effort is Effort.FULL

    @property
    def needs_job(self) -> bool:
        """Whether a job should follow this frame, to finish it."""
        return self.unfinished and self.effort is Effort.QUICK

    def allows_slow_work(self) -> bool:
        """True in a job. Elsewhere it asks for one, and the view leaves that work out."""
        if not self.in_job:
            self.unfinished = True
        return self.in_job
