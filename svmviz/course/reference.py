"""Where each statement of the two texts is shown, and the counterexample to each of their slips."""

from functools import cache
from typing import NamedTuple

from svmviz.course.catalogue import lesson_named
from svmviz.kit.scenes import opening, with_handles, with_points
from svmviz.scene.scene import Parameter, Scene
from svmviz.svm.kernel_rules import Exp, PolynomialOf
from svmviz.svm.kernels import Gaussian, Linear


class Entry(NamedTuple):
    name: str
    says: str  # Markdown
    scene: Scene


class Correction(NamedTuple):
    title: str
    says: str  # Markdown
    scenes: dict[str, Scene]


def _scene(lesson: str, *actions: str, **params: Parameter) -> Scene:
    return opening(lesson_named(lesson), *actions, **params)


@cache
def chapter() -> list[Entry]:
    """The chapter's numbered statements, in its order."""
    return [
        Entry(
            "Lemma 4.1.1",
            "Exactly one admissible $w$ is the shortest.",
            _scene("margin", reveal=True),
        ),
        Entry(
            "Definition 4.1.1",
            "Separable classes, their canonical hyperplane and its margin.",
            _scene("margin", reveal=True),
        ),
        Entry(
            "Lemma 4.1.2",
            r"$w_Z = 2v^*/\Vert v^*\Vert^2$, for the shortest arrow $v^*$ between the hulls.",
            _scene("hulls"),
        ),
        Entry(
            "Proposition 4.1.3",
            r"$w_Z = \sum\alpha_i y_i x_i$, for any $\alpha$ that minimises $F$.",
            _scene("dual"),
        ),
        Entry(
            "Definition 4.1.2",
            "The support vectors are the points on the margin.",
            _scene("hulls", "idle"),
        ),
        Entry(
            "Proposition 4.1.4",
            r"Only a support vector can have $\alpha > 0$, and the rest can go.",
            _scene("dual", "keep"),
        ),
        Entry(
            "Theorem 4.1.5",
            "With the box constraint, the dual's maximum is the least cost: a saddle point.",
            _scene("slack", view="saddle"),
        ),
        Entry(
            "Corollary 4.1.6",
            "So it is for any limit, and a large one gives the canonical hyperplane.",
            _scene("box", lam=4),
        ),
        Entry("Definition 4.1.3", "A positive kernel.", _scene("kernels")),
        Entry(
            "Definition 4.1.4",
            "Points are $K$-separable if $F$ is bounded below.",
            _scene("lift", "meet"),
        ),
        Entry("Lemma 4.1.7", "Then $F$ has a minimum.", _scene("lift", view="ray")),
        Entry(
            "Proposition 4.1.8",
            "Every minimum gives one rule, a sum of kernel values.",
            _scene("lift", "bumps"),
        ),
        Entry(
            "Proposition 4.1.9",
            "Sums and products of positive kernels are positive.",
            _scene("kernels").but(kernel=Gaussian(2) + Gaussian(2) * Linear()),
        ),
        Entry(
            "Proposition 4.1.10",
            "So are their polynomials with positive coefficients, exp, and the Gaussian.",
            _scene("kernels").but(
                kernel=PolynomialOf(Gaussian(2), (1, 2, 1)) + Exp(0.1 * Linear())
            ),
        ),
        Entry(
            "Proposition 4.1.11",
            "A Gaussian kernel separates any labels on distinct points.",
            _scene("gaussian", "scramble"),
        ),
        Entry(
            "Proposition 4.2.1",
            "Half-spaces in $d$ dimensions have the VC dimension $d + 1$.",
            _scene("shattering", view="radon"),
        ),
        Entry(
            "Theorem 4.2.2",
            r"Dimension $h$ allows at most $\Phi_n^h$ labellings.",
            _scene("shattering", view="split"),
        ),
        Entry(
            "Theorem 4.2.3",
            r"$\Phi_n^h$ grows like a power of $n$.",
            _scene("shattering", "twenty"),
        ),
        Entry(
            "Theorem 4.2.4",
            "Points that are shattered with a margin have a large variance.",
            _scene("margin-dimension", "equilateral"),
        ),
        Entry(
            "Proposition 4.2.5",
            "A margin on the training and shadow points bounds the shadow error.",
            _scene("transductive", reveal=True),
        ),
        Entry("Definition 4.2.1", "The fat shattering dimension.", _scene("fat-shattering")),
        Entry(
            "Lemma 4.2.6",
            "That dimension bounds the size of a separated family.",
            _scene("fat-shattering", view="separated"),
        ),
        Entry(
            "Lemma 4.2.7",
            "A larger separated family shatters twice as many pairs.",
            _scene("fat-shattering", "cube"),
        ),
        Entry(
            "Theorem 4.2.8",
            "A bound from the training margins alone.",
            _scene("margin-bounds", N=400_000),
        ),
        Entry(
            "Corollary 4.2.9",
            "The same, with the points pulled into a ball of your choice.",
            _scene("margin-bounds"),
        ),
    ]


@cache
def sections() -> list[Entry]:
    """The chapter's numbered formulas, and its results that have no number."""
    return [
        Entry("(4.2)", "The conditions for an optimum of the soft margin.", _scene("slack")),
        Entry("(4.3)", "Every Gram matrix comes from lifted points.", _scene("lift", map="kernel")),
        Entry("(4.4)", "The dual with a kernel and the box constraint.", _scene("lift", lam=0.5)),
        Entry("Section 4.2.1", "A compression set, and its bound.", _scene("compression")),
        Entry("Section 4.2.1", "Feature aggregation.", _scene("features")),
        Entry(
            "(4.6)",
            r"The ladder of margins $\gamma_h$.",
            _scene("margin-dimension", view="simplex"),
        ),
    ]


@cache
def notes() -> list[Entry]:
    """The statements of the lecture notes."""
    return [
        Entry("Definition", "The leave-one-out error.", _scene("leave-one-out")),
        Entry(
            "Lemma",
            "Its mean is the mean risk of a sample that is one smaller.",
            _scene("leave-one-out", view="samples"),
        ),
        Entry(
            "Theorem",
            "The mean risk is at most the mean share of support vectors.",
            _scene("leave-one-out", view="samples"),
        ),
        Entry(
            "Slack",
            "Each point may enter the band, at a cost.",
            _scene("slack", "inside"),
        ),
        Entry(
            "The problem",
            r"Minimise $\tfrac12\Vert w\Vert^2 + C\sum z_i^p$, with $p = 1$ or $2$.",
            _scene("slack", "outlier"),
        ),
        Entry("Remark", "That problem is convex.", _scene("slack", view="own")),
        Entry(
            "The Lagrangian",
            r"$w = \sum\alpha_i y_i x_i$, $\sum\alpha_i y_i = 0$ and $\alpha_i + \beta_i = C$.",
            _scene("slack"),
        ),
        Entry(
            "The conditions",
            r"A point with $\alpha > 0$ is on the band's edge, or has $\alpha$ at the limit.",
            _scene("slack"),
        ),
    ]


@cache
def corrections() -> list[Correction]:
    """The slips of both texts, each with a scene that shows it."""
    printed = with_points(_scene("slack", view="own", lam=1), [(1, 0)], [(0, 0), (0, 1)])
    two_values: dict[str, Parameter] = {
        "size": 2,
        "n": 1,
        "b": 3,
        "f1x1": 1,
        "f2x1": 3,
        "view": "separated",
        "h": 10,
    }
    return [
        Correction(
            "The threshold in the proof of Theorem 4.1.5",
            r"When every $\alpha_i$ is $0$ or at the limit, the printed $b^*$ overlooks the "
            r"negative points with $\alpha_i = 0$. In the first scene it gives $b = 0$, at a cost "
            r"of $5/2$, where $b = 1$ costs $3/2$. The optimal $b$ can fill an interval, and the "
            r"app takes its middle. In the second scene an end of the interval would break the "
            r"leave-one-out bound.",
            {
                "The printed b fails": with_handles(printed, centre=(0, -2), edge=(1, -2)),
                "Why the middle": _scene("leave-one-out", "middle"),
            },
        ),
        Correction(
            "Corollary 4.1.6 calls a maximum a minimum",
            r"Its $F$ is maximised. The minimum would be $F = 0$ or less, far from the least "
            r"cost. In the chart of the cost and the dual, the dashed curve rises from $0$ to meet "
            r"the solid one.",
            {"The dual rises to the cost": _scene("box")},
        ),
        Correction(
            "Slack is not error",
            r"The notes put every point with $z_i > 0$ on the wrong side. It takes $z_i > 1$. "
            "Here two points have slack, and none is misclassified.",
            {"Slack, no error": _scene("slack", "inside")},
        ),
        Correction(
            "A tight constraint need not have α > 0",
            r"$\alpha_i > 0$ makes a point's constraint tight, but the converse in the notes is "
            r"false. Nor must a point whose $\alpha$ is at the limit have slack.",
            {
                "On the margin, α = 0": _scene("slack", "idle"),
                "At the limit, no slack": _scene("slack", "corner"),
            },
        ),
        Correction(
            "The sample sizes in the leave-one-out proofs",
            "The statements hold. But the lemma's last two lines should average over samples of "
            r"size $m - 1$, where they have $m + 1$, and the theorem's last display over size $m "
            r"+ 1$ on both sides. It matters: the leave-one-out error of three points matches the "
            r"risk of two, and the risk of four is clearly lower.",
            {
                "The risk of two": _scene("leave-one-out", view="samples", m=2),
                "The risk of four": _scene("leave-one-out", view="samples", m=4),
            },
        ),
        Correction(
            "The entropy bound of Theorem 4.2.3",
            r"It needs $h \le n/2$. At $n = 4$ and $h = 3$ it gives $9.48$, yet lines make $14$ "
            r"labellings of these points, and $\Phi = 15$.",
            {"Lines beat the printed bound": _scene("shattering", "entropy")},
        ),
        Correction(
            "(4.6) leaves γ₁ undefined",
            r"Proposition 4.2.5 and Theorem 4.2.8 use $\gamma_h$ from $h = 1$. But $\gamma_1$ is "
            r"$\gamma_{2h+1}$ at $h = 0$, where the formula divides by zero: one point has no two "
            r"classes to part. The ladder starts with two points, at $\gamma_2 = 1$.",
            {"The first rung": with_points(_scene("margin-dimension"), [(2, 0)], [(-2, 0)])},
        ),
        Correction(
            "Lemma 4.2.6, Theorem 4.2.8 and Corollary 4.2.9 need h ≤ n",
            r"As printed, their bounds fall to $-\infty$ as $h$ grows. This family has $n = 1$, "
            r"$b = 3$ and a dimension of $1$, which is at most $h = 10$. The second bound of the "
            r"lemma then claims $\log M \le -11.6$, but $M = 2$.",
            {"Two separated functions": _scene("fat-shattering", **two_values)},
        ),
        Correction(
            "The margin bound after Theorem 4.2.8",
            r"It needs $16(R/\gamma)^2 + 2 \le (k+1)N$. These $N = 100$ points have $R = 4.8$ and "
            r"the margin $\gamma = 0.4$. With $k = 1$ and $\epsilon = 0.01$, the printed formula "
            r"bounds their shadow error by $-1.5 \cdot 10^7$. In truth there is no guarantee.",
            {"A sample too small": _scene("margin-bounds", view="small")},
        ),
    ]
