"""The scenes that statements.md and corrections.md link to, as [its words](scene:its-name)."""

from svmviz.course.catalogue import opening_of
from svmviz.kit.scenes import with_handles, with_points
from svmviz.scene.scene import Scene
from svmviz.svm.kernel_rules import Exp, PolynomialOf
from svmviz.svm.kernels import Gaussian, Linear


def statement_scenes() -> dict[str, Scene]:
    """Each shows a statement of the chapter or of the notes."""
    return {
        "widest-band": opening_of("margin", reveal=True),
        "shortest-arrow": opening_of("hulls"),
        "dual": opening_of("dual"),
        "idle": opening_of("hulls", "idle"),
        "keep": opening_of("dual", "keep"),
        "saddle": opening_of("slack", view="saddle"),
        "large-box": opening_of("box", lam=4),
        "positive-kernel": opening_of("kernels"),
        "inseparable": opening_of("lift", "meet"),
        "ray": opening_of("lift", view="ray"),
        "bumps": opening_of("lift", "bumps"),
        "sums-and-products": opening_of("kernels").but(kernel=Gaussian(2) + Gaussian(2) * Linear()),
        "polynomials-and-exp": opening_of("kernels").but(
            kernel=PolynomialOf(Gaussian(2), (1, 2, 1)) + Exp(0.1 * Linear())
        ),
        "any-labels": opening_of("gaussian", "scramble"),
        "radon": opening_of("shattering", view="radon"),
        "split": opening_of("shattering", view="split"),
        "twenty": opening_of("shattering", "twenty"),
        "equilateral": opening_of("margin-dimension", "equilateral"),
        "shadow": opening_of("transductive", reveal=True),
        "fat-dimension": opening_of("fat-shattering"),
        "separated": opening_of("fat-shattering", view="separated"),
        "cube": opening_of("fat-shattering", "cube"),
        "margin-bound": opening_of("margin-bounds", N=400_000),
        "ball": opening_of("margin-bounds"),
        "conditions": opening_of("slack"),
        "gram": opening_of("lift", map="kernel"),
        "lifted-box": opening_of("lift", lam=0.5),
        "compression": opening_of("compression"),
        "features": opening_of("features"),
        "ladder": opening_of("margin-dimension", view="simplex"),
        "leave-one-out": opening_of("leave-one-out"),
        "mean-risk": opening_of("leave-one-out", view="samples"),
        "inside": opening_of("slack", "inside"),
        "outlier": opening_of("slack", "outlier"),
        "convex": opening_of("slack", view="own"),
    }


def correction_scenes() -> dict[str, Scene]:
    """Each is a counterexample to a slip in one of the two texts."""
    printed = with_points(opening_of("slack", view="own", lam=1), [(1, 0)], [(0, 0), (0, 1)])
    return {
        "printed-b": with_handles(printed, centre=(0, -2), edge=(1, -2)),
        "middle-b": opening_of("leave-one-out", "middle"),
        "dual-rises": opening_of("box"),
        "inside": opening_of("slack", "inside"),
        "tight-but-idle": opening_of("slack", "idle"),
        "limit-no-slack": opening_of("slack", "corner"),
        "risk-of-two": opening_of("leave-one-out", view="samples", m=2),
        "risk-of-four": opening_of("leave-one-out", view="samples", m=4),
        "entropy": opening_of("shattering", "entropy"),
        "first-rung": with_points(opening_of("margin-dimension"), [(2, 0)], [(-2, 0)]),
        "two-functions": opening_of(
            "fat-shattering", view="separated", size=2, n=1, b=3, f1x1=1, f2x1=3, h=10
        ),
        "small-sample": opening_of("margin-bounds", view="small"),
    }
