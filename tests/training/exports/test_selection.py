import pytest
from django.core.management import CommandError


def test_a_mistyped_filter_is_refused_with_the_nearest_name(labelled, export, exported):
    for option, typed, meant in (
        ("--speaker", "Employer", "employer"),
        ("--label", "acts:offer", "Offer"),
        ("--label", "act", "acts"),
    ):
        with pytest.raises(CommandError, match=f"Did you mean “{meant}”"):
            export("jobs", "jsonl", option, typed)
    assert exported("jobs", "--speaker", "employer", "--label", "acts:Offer")
