"""A researcher who uses a study's Recruit and Payments tabs, through Django's test client."""

import html
import re

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from collection.models import Payment


class Office:
    def __init__(self, study, user):
        self.study, self.client = study, Client()
        self.client.force_login(user)
        self.root = f"/p/{study.project.slug}/studies/{study.slug}/"

    def get(self, path):
        response = self.client.get(self.root + path, follow=True)
        assert response.status_code == 200
        return html.unescape(response.content.decode())

    def post(self, path, **data):
        response = self.client.post(self.root + path, data, follow=True)
        assert response.status_code == 200
        return html.unescape(response.content.decode())

    def prolific(self, action, **data):
        return self.post("recruit/prolific/", action=action, **data)

    def buttons(self, kind="bonus"):
        """What the page's buttons for a new payout would send."""
        return list(
            dict.fromkeys(re.findall(f'name="due" value="({kind}:.+?)"', self.get("payments/")))
        )

    def pay(self, by="list", due=None):
        return self.post("payments/payouts/", by=by, due=due or self.buttons()[0])

    def settle(self, action, number=1, **data):
        """Press a button of a payout's page as it is now."""
        attempts = self.study.payouts.get(number=number).attempts
        return self.post(
            f"payments/payouts/{number}/", **{"action": action, "attempts": attempts} | data
        )

    def compare(self, text, name="export.csv"):
        content = text if isinstance(text, bytes) else text.encode()
        return self.post("payments/reconciliation/", file=SimpleUploadedFile(name, content))

    def states(self, kind):
        rows = Payment.objects.filter(participant__study=self.study, kind=kind)
        return dict(rows.values_list("participant__platform_id__worker_id", "state"))

    def verdicts(self):
        self.study.refresh_from_db()
        return {row["worker_id"]: row["verdict"] for row in self.study.reconciliation.findings}
