"""The rows of the benchmark's table."""

from statistics import median


def ratio(these, those):
    """Taken round by round, since a machine's speed drifts more than the margins allow."""
    return median(this / that for this, that in zip(these, those, strict=True))


def ms(times):
    return f"{median(times) * 1000:,.0f} ms"


def rate(times):
    return f"{1 / median(times):,.0f} events/s"


def report(what, measured, value=None, most=None, least=None, unit="x"):
    result = "" if value is None else f"{value:,.{0 if value > 30 else 2}f}{unit}"
    target = f"at most {most}{unit}" if most else f"at least {least}{unit}" if least else ""
    if (most and value > most) or (least and value < least):
        target += ", MISSED"
    print(f"| {what} | {measured} | {result} | {target} |", flush=True)


def compare(what, times, base, most):
    report(what, ms(times), ratio(times, base), most)


def worst(what, times, base, most):
    """Of several lines that do the same at different points."""
    compare(what, max(times, key=lambda each: ratio(each, base)), base, most)
