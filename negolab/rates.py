"""Limits on how often something may be done. The counts are rows, which processes share."""

import ipaddress
from dataclasses import dataclass
from datetime import timedelta

from django.db import models, transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac


class RateCount(models.Model):
    """`digest` is a keyed hash, so that no address is stored."""

    digest = models.CharField(max_length=64, primary_key=True)
    count = models.PositiveIntegerField(default=0)
    until = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"{self.count} until {self.until}"


@dataclass(frozen=True, slots=True)
class Rate:
    """At most `most` times for one key, in the `minutes` that follow the first."""

    name: str
    most: int
    minutes: int

    def spend(self, *key: str) -> bool:
        """Count one more, and say whether it is allowed."""
        now, digest = timezone.now(), self._digest(key)
        with transaction.atomic():
            RateCount.objects.filter(until__lte=now).delete()
            fresh = RateCount(digest, until=now + timedelta(minutes=self.minutes))
            RateCount.objects.bulk_create([fresh], ignore_conflicts=True)
            open_ = RateCount.objects.filter(pk=digest, count__lt=self.most)
            return bool(open_.update(count=models.F("count") + 1))

    def refund(self, *key: str) -> None:
        spent = RateCount.objects.filter(pk=self._digest(key), count__gt=0)
        spent.update(count=models.F("count") - 1)

    def _digest(self, key: tuple[str, ...]) -> str:
        return salted_hmac(f"rate:{self.name}", ascii(key), algorithm="sha256").hexdigest()


def address_of(request: HttpRequest) -> str:
    """With IPv6 one connection has a whole /64 to draw addresses from."""
    given = request.META.get("REMOTE_ADDR", "")
    try:
        address = ipaddress.IPv6Address(given)
    except ValueError:
        return str(given)
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
