"""What a researcher should know before a launch. None of it prevents one."""

from decimal import Decimal

from collection.studies.design import Design

# Prolific's minimum, and a fair floor anywhere.
HOURLY_FLOOR = {"USD": Decimal(8), "GBP": Decimal(6)}


def advice(design: Design) -> list[str]:
    pay, notes = design.pay, []
    hourly = pay.base * 60 / pay.minutes
    if not pay.base:
        notes.append("There is no base pay.")
    elif hourly < (floor := HOURLY_FLOOR.get(pay.currency, 0)):
        notes.append(
            f"Base pay comes to {hourly:.2f} {pay.currency} an hour. "
            f"Prolific's minimum is {floor} {pay.currency}."
        )
    if pay.base and any(condition.quota is None for condition in design.conditions):
        notes.append("A condition has no quota, so nothing limits the cost.")
    wizard = any(condition.chat.wizard.needed for condition in design.conditions)
    pairs = any(condition.people > 1 for condition in design.conditions)
    if pay.base and not pay.waiting_per_minute and (wizard or pairs):
        notes.append("Workers may have to wait, and waiting is not paid.")
    if wizard and design.entry.without_wizard == "wait":
        notes.append("Games that need a wizard start only while a wizard's console is open.")
    elif wizard:
        notes.append("With no wizard on duty, games run on automatic steps.")
    return notes
