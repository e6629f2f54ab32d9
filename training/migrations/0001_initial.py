import uuid

import django.db.models.deletion
from django.db import migrations, models

import negolab.fields


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("collection", "0001_initial"),
        ("negolab", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Snapshot",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                ("key", models.UUIDField(default=uuid.uuid4, unique=True)),
                ("sha256", models.CharField(max_length=64)),
                ("recipe", negolab.fields.OrderedJSONField(help_text="What was asked for.")),
                (
                    "facts",
                    negolab.fields.OrderedJSONField(
                        help_text="What the data card says, beyond the counts."
                    ),
                ),
                ("counts", negolab.fields.OrderedJSONField()),
                ("withdrawals_seen", models.PositiveIntegerField(default=0)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "corpus",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="snapshots",
                        to="collection.corpus",
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="snapshots",
                        to="negolab.project",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        models.F("project"), models.F("name"), name="snapshot_named_once"
                    )
                ],
            },
        ),
    ]
