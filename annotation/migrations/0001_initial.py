import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import annotation.models
import negolab.fields


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("collection", "0001_initial"),
        ("negolab", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="DropSetting",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("rules", negolab.fields.OrderedJSONField(default=dict)),
                ("applied", models.BooleanField(default=False)),
                (
                    "corpus",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="collection.corpus",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Item",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("position", models.PositiveIntegerField()),
                (
                    "purpose",
                    models.CharField(
                        choices=[
                            ("work", "Work"),
                            ("practice", "Practice"),
                            ("gold", "Hidden gold"),
                        ],
                        default="work",
                        max_length=20,
                    ),
                ),
                ("asks", negolab.fields.OrderedJSONField(default=list)),
                ("key", negolab.fields.OrderedJSONField(blank=True, default=dict)),
                (
                    "complete",
                    models.BooleanField(default=False, help_text="The overlap has been reached."),
                ),
                (
                    "dialogue",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="collection.dialogue",
                    ),
                ),
                (
                    "rival",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="collection.dialogue",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Queue",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.SlugField(max_length=80)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("label", "Label"),
                            ("post-edit", "Post-edit"),
                            ("rate", "Rate"),
                            ("verify", "Verify"),
                            ("compare", "Compare"),
                            ("adjudicate", "Adjudicate"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[("open", "Open"), ("paused", "Paused"), ("closed", "Closed")],
                        default="open",
                        max_length=20,
                    ),
                ),
                (
                    "scheme_ids",
                    negolab.fields.OrderedJSONField(
                        default=list, help_text="In the order in which they are asked."
                    ),
                ),
                (
                    "selection",
                    negolab.fields.OrderedJSONField(
                        default=dict, help_text="See `annotation.queues.selection`."
                    ),
                ),
                (
                    "question",
                    models.CharField(
                        blank=True, help_text="What is asked of a pair.", max_length=300
                    ),
                ),
                (
                    "turing",
                    models.BooleanField(default=False, help_text="`corpus` is the machine's side."),
                ),
                ("overlap", models.PositiveSmallIntegerField(default=1)),
                ("guidelines", models.TextField(blank=True)),
                ("lease_minutes", models.PositiveIntegerField(default=30)),
                (
                    "pass_mark",
                    models.PositiveSmallIntegerField(default=80, help_text="In per cent."),
                ),
                ("gold_every", models.PositiveSmallIntegerField(default=10)),
                ("seed", models.BigIntegerField(default=annotation.models._seed)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "corpus",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="queues",
                        to="collection.corpus",
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="queues",
                        to="negolab.project",
                    ),
                ),
                (
                    "rival",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="collection.corpus",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Lease",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "token",
                    models.CharField(default=annotation.models._token, max_length=32, unique=True),
                ),
                (
                    "number",
                    models.PositiveIntegerField(
                        help_text="Counts this person's leases in the queue."
                    ),
                ),
                (
                    "purpose",
                    models.CharField(
                        choices=[
                            ("work", "Work"),
                            ("practice", "Practice"),
                            ("gold", "Hidden gold"),
                        ],
                        default="work",
                        max_length=20,
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("held", "Held"),
                            ("done", "Done"),
                            ("skipped", "Skipped"),
                            ("released", "Released"),
                        ],
                        default="held",
                        max_length=20,
                    ),
                ),
                (
                    "swapped",
                    models.BooleanField(default=False, help_text="The rival is shown first."),
                ),
                ("expires_at", models.DateTimeField()),
                ("finished_at", models.DateTimeField(blank=True, null=True)),
                (
                    "seconds",
                    models.PositiveIntegerField(default=0, help_text="Of activity in the browser."),
                ),
                (
                    "right",
                    models.PositiveIntegerField(
                        default=0, help_text="Answers that match the item's key."
                    ),
                ),
                (
                    "marked",
                    models.PositiveIntegerField(
                        default=0, help_text="Answers compared with that key."
                    ),
                ),
                (
                    "item",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="leases",
                        to="annotation.item",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "queue",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="leases",
                        to="annotation.queue",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="item",
            name="queue",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="items",
                to="annotation.queue",
            ),
        ),
        migrations.CreateModel(
            name="Annotator",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "admitted",
                    models.BooleanField(
                        default=False, help_text="Let in whatever the practice says."
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "queue",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="annotators",
                        to="annotation.queue",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Action",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=64)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("answer", "Answer"),
                            ("comment", "Comment"),
                            ("finish", "Finish"),
                            ("skip", "Skip"),
                            ("resume", "Resume"),
                        ],
                        max_length=20,
                    ),
                ),
                ("slot", models.CharField(blank=True, max_length=40)),
                ("value", negolab.fields.OrderedJSONField(blank=True, null=True)),
                ("current", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "revision",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="collection.revision",
                    ),
                ),
                (
                    "scheme",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="collection.scheme",
                    ),
                ),
                (
                    "turn",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="collection.turn",
                    ),
                ),
                (
                    "lease",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="actions",
                        to="annotation.lease",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        models.F("lease"), models.F("key"), name="action_sent_once"
                    )
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="queue",
            constraint=models.UniqueConstraint(
                models.F("project"), models.F("name"), name="queue_named_once"
            ),
        ),
        migrations.AddIndex(
            model_name="lease",
            index=models.Index(
                models.F("queue"), models.F("user"), models.F("state"), name="lease_by_person"
            ),
        ),
        migrations.AddConstraint(
            model_name="lease",
            constraint=models.UniqueConstraint(
                models.F("item"), models.F("user"), name="item_leased_once_each"
            ),
        ),
        migrations.AddIndex(
            model_name="item",
            index=models.Index(
                models.F("queue"),
                models.F("purpose"),
                models.F("complete"),
                models.F("position"),
                name="item_next",
            ),
        ),
        migrations.AddConstraint(
            model_name="annotator",
            constraint=models.UniqueConstraint(
                models.F("queue"), models.F("user"), name="annotator_placed_once"
            ),
        ),
    ]
