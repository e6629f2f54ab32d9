from django import template

register = template.Library()


@register.filter
def duration(seconds: float | None) -> str:
    """Such as "42 s" or "12 min 05 s"."""
    if seconds is None:
        return "–"
    minutes, rest = divmod(max(0, round(seconds)), 60)
    return f"{minutes}\u00a0min\u00a0{rest:02}\u00a0s" if minutes else f"{rest}\u00a0s"
