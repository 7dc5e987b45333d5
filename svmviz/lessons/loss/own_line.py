"""The view of /loss in which the student's own band competes with the SVM's."""

from svmviz.kit import THRESHOLD, Column, Context, Frame, Role, SVM, Scene, apart, count, own_band
from svmviz.kit import plain, readout
from svmviz.kit.own_band import OwnRule
from svmviz.lessons.loss import chart


def view(svm: SVM, scene: Scene, ctx: Context) -> Frame:
    own = own_band.rule_of(scene, svm, ctx.window)
    zero_one = chart.zero_one(own.yf, own.errors)
    losses = [zero_one, chart.hinge(own.yf)]
    return Frame(
        _sentence(own, svm),
        board=[
            *own_band.own_marks(own, svm, ctx.window),
            *own_band.best_marks(svm, ctx.window),
            *own_band.HANDLES,
        ],
        readouts=[
            readout("your_penalty", r"\text{your penalty}", own.w @ own.w / 2, role=Role.OWN_LINE),
            readout(
                "your_hinge", r"\text{your total hinge loss}", own.slack.sum(), role=Role.OWN_LINE
            ),
            readout("your_cost", r"\text{your cost}", own.cost, role=Role.OWN_LINE),
            readout("primal", r"\text{least cost}", svm.certificate.primal),
            readout(
                "your_zero_one", r"\text{your total 0–1 loss}", len(own.errors), role=Role.OWN_LINE
            ),
            readout("total_zero_one", r"\text{that of the SVM}", len(svm.errors)),
        ],
        panels=[chart.chart("The loss of each point, for your line", losses, svm.y)],
        columns=[
            Column(r"your $y \cdot f$", own.yf),
            Column("your 0–1", zero_one.values),
            Column("your hinge", own.slack),
        ],
        given=ctx.notation.expand(
            f"Your line has $w = ({plain(own.w[0], 6)}, {plain(own.w[1], 6)})$ and "
            f"{THRESHOLD.equals(own.b, 6)}."
        ),
    )


def _sentence(own: OwnRule, svm: SVM) -> str:
    least = svm.certificate.primal
    return (
        r"Your cost is the penalty $\tfrac12\|w\|^2$ plus $\boxlimit$ times your total hinge "
        f"loss. It is {apart(own.cost, least)}, and the SVM’s is {apart(least, own.cost)}. Your "
        f"line makes {count(len(own.errors), 'error')}, and the SVM makes {len(svm.errors)}."
    )
