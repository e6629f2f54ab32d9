"""The recruiters, by their names in a study file."""

from collection.recruiters.link import Link
from collection.recruiters.mturk import MTurk
from collection.recruiters.prolific.entry import Prolific
from collection.recruiters.recruiter import Recruiter

RECRUITERS: dict[str, Recruiter] = {"link": Link(), "prolific": Prolific(), "mturk": MTurk()}
