import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import collection.models.participants
import collection.models.studies
import negolab.fields


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("negolab", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Dialogue",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(help_text="Its ID in files.", max_length=200)),
                ("game", models.CharField(blank=True, max_length=40)),
                ("scenario", negolab.fields.OrderedJSONField(blank=True, null=True)),
                ("seed", models.BigIntegerField(blank=True, null=True)),
                (
                    "source",
                    models.CharField(
                        choices=[
                            ("human", "Human"),
                            ("rule", "Rule"),
                            ("model", "Model"),
                            ("import", "Import"),
                            ("simulation", "Simulation"),
                        ],
                        max_length=20,
                    ),
                ),
                ("condition", models.CharField(blank=True, max_length=100)),
                (
                    "workers",
                    negolab.fields.OrderedJSONField(
                        blank=True, default=dict, help_text="Speaker to pseudonym."
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("open", "In progress"),
                            ("deal", "Deal"),
                            ("no_deal", "No deal"),
                            ("abandoned", "Abandoned"),
                            ("unknown", "Unknown"),
                        ],
                        default="unknown",
                        max_length=20,
                    ),
                ),
                (
                    "outcome",
                    negolab.fields.OrderedJSONField(
                        blank=True, default=dict, help_text="Terms, scores and reason."
                    ),
                ),
                (
                    "excluded",
                    models.TextField(blank=True, help_text="Why it is left out, if it is."),
                ),
                ("meta", negolab.fields.OrderedJSONField(blank=True, default=dict)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Corpus",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=100)),
                ("credit", models.TextField(blank=True)),
                ("licence", models.CharField(blank=True, max_length=200)),
                (
                    "notes",
                    models.TextField(
                        blank=True, help_text="What was changed or left out on import."
                    ),
                ),
                ("hidden", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="corpora",
                        to="negolab.project",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "corpora",
            },
        ),
        migrations.CreateModel(
            name="Learner",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("cohort", models.CharField(blank=True, max_length=40)),
                ("condition", models.CharField(max_length=200)),
                (
                    "game",
                    models.CharField(
                        help_text="With another game, it starts afresh.", max_length=200
                    ),
                ),
                (
                    "counts",
                    negolab.fields.OrderedJSONField(
                        default=dict, help_text="The `intents` and `answers` of `Beliefs`."
                    ),
                ),
                ("messages", models.PositiveIntegerField(default=0)),
                ("decisions", models.PositiveIntegerField(default=0, help_text="Of wizards.")),
                ("messages_at_order", models.PositiveIntegerField(default=0)),
                ("decisions_at_order", models.PositiveIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Participant",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "pseudonym",
                    models.CharField(
                        default=collection.models.participants.new_pseudonym,
                        max_length=40,
                        unique=True,
                    ),
                ),
                (
                    "token",
                    models.CharField(
                        default=collection.models.studies.new_token, max_length=64, unique=True
                    ),
                ),
                ("cohort", models.CharField(blank=True, max_length=60)),
                ("simulated", models.BooleanField(default=False)),
                (
                    "seed",
                    models.BigIntegerField(
                        blank=True, help_text="Fixes a simulated one's draws.", null=True
                    ),
                ),
                ("condition", models.CharField(blank=True, max_length=100)),
                ("holds_place", models.BooleanField(default=False)),
                (
                    "stage",
                    models.CharField(
                        choices=[
                            ("consent", "Consent"),
                            ("instructions", "Instructions"),
                            ("waiting", "Waiting room"),
                            ("game", "Game"),
                            ("questionnaire", "Questionnaire"),
                            ("break", "Between games"),
                            ("debrief", "Debrief"),
                            ("done", "Done"),
                        ],
                        default="consent",
                        max_length=20,
                    ),
                ),
                (
                    "stage_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, help_text="When this stage began."
                    ),
                ),
                (
                    "reached",
                    negolab.fields.OrderedJSONField(
                        default=dict, help_text="Stage to the ISO time of first reaching it."
                    ),
                ),
                ("due_at", models.DateTimeField(blank=True, db_index=True, null=True)),
                (
                    "seen_at",
                    models.DateTimeField(
                        blank=True, help_text="Waiting room heartbeat.", null=True
                    ),
                ),
                ("waited_seconds", models.FloatField(default=0)),
                ("failed_checks", models.PositiveSmallIntegerField(default=0)),
                (
                    "scores",
                    negolab.fields.OrderedJSONField(
                        default=list, help_text="One for each game played to its end."
                    ),
                ),
                (
                    "way_out",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("completed", "Completed"),
                            ("partner_left", "Their partner left"),
                            ("no_partner", "Waited to the limit"),
                            ("reported_partner", "Reported their partner"),
                            ("was_reported", "Was reported"),
                            ("stopped", "Stopped by the researcher"),
                            ("declined", "Did not consent"),
                            ("failed_check", "Failed the comprehension check"),
                            ("left", "Left"),
                            ("timed_out", "Timed out"),
                            ("returned", "Returned the task"),
                            ("withdrew", "Withdrew"),
                            ("full", "The study was full"),
                            ("paused", "The study was paused"),
                            ("closed", "The study was closed"),
                            ("barred", "Took part in an earlier study"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "excluded",
                    models.TextField(blank=True, help_text="Why their data is left out, if it is."),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("consented_at", models.DateTimeField(blank=True, null=True)),
                (
                    "finished_at",
                    models.DateTimeField(
                        blank=True, help_text="When `way_out` was set.", null=True
                    ),
                ),
                ("withdrawn_at", models.DateTimeField(blank=True, null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Payout",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                (
                    "kind",
                    models.CharField(
                        choices=[("base", "Base pay"), ("bonus", "Bonus")], max_length=20
                    ),
                ),
                ("platform", models.CharField(max_length=40)),
                ("currency", models.CharField(max_length=3)),
                (
                    "lines",
                    negolab.fields.OrderedJSONField(
                        help_text="Frozen, so that every download is the same."
                    ),
                ),
                ("by_api", models.BooleanField()),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("listed", "Listed for you to pay"),
                            ("queued", "About to be sent"),
                            ("stopped", "Not paid"),
                            ("unknown", "Outcome unknown"),
                            ("paid", "Paid"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "attempts",
                    models.PositiveIntegerField(
                        default=0, help_text="Requests to pay, sent or not."
                    ),
                ),
                ("attempted_at", models.DateTimeField(blank=True, null=True)),
                (
                    "history",
                    negolab.fields.OrderedJSONField(
                        default=list, help_text="[ISO time, who, what], oldest first."
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Chat",
            fields=[
                (
                    "dialogue",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="chat",
                        serialize=False,
                        to="collection.dialogue",
                    ),
                ),
                (
                    "setup",
                    negolab.fields.OrderedJSONField(
                        help_text="A frozen collection.live.setup.ChatSetup."
                    ),
                ),
                ("version", models.PositiveIntegerField(default=0)),
                ("due_at", models.DateTimeField(blank=True, db_index=True, null=True)),
                ("started_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("ended_at", models.DateTimeField(blank=True, null=True)),
                (
                    "ending",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("deal", "Signed"),
                            ("walked_away", "Someone walked away"),
                            ("mismatched", "The two entries did not match"),
                            ("time_limit", "Time ran out"),
                            ("turn_limit", "Too many messages"),
                            ("left", "Someone left"),
                            ("idle", "Someone stopped answering"),
                            ("reported", "Someone reported their partner"),
                            ("withdrawn", "Someone withdrew"),
                            ("stopped", "Stopped by the researcher"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "ended_by",
                    models.CharField(
                        blank=True, help_text="The speaker who caused it.", max_length=200
                    ),
                ),
                (
                    "taken_in",
                    models.BooleanField(default=False, help_text="Its learner has counted it."),
                ),
            ],
        ),
        migrations.AddField(
            model_name="dialogue",
            name="corpus",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="dialogues",
                to="collection.corpus",
            ),
        ),
        migrations.CreateModel(
            name="Duty",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "capacity",
                    models.PositiveSmallIntegerField(default=4, help_text="Chats served at once."),
                ),
                ("until", models.DateTimeField()),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="duties",
                        to="negolab.project",
                    ),
                ),
                (
                    "wizard",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "duties",
            },
        ),
        migrations.CreateModel(
            name="HelpRequest",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("question", "Question"), ("report", "Report")],
                        default="question",
                        max_length=20,
                    ),
                ),
                (
                    "stage",
                    models.CharField(
                        choices=[
                            ("consent", "Consent"),
                            ("instructions", "Instructions"),
                            ("waiting", "Waiting room"),
                            ("game", "Game"),
                            ("questionnaire", "Questionnaire"),
                            ("break", "Between games"),
                            ("debrief", "Debrief"),
                            ("done", "Done"),
                        ],
                        max_length=20,
                    ),
                ),
                ("text", models.TextField()),
                ("answer", models.TextField(blank=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("answered_at", models.DateTimeField(blank=True, null=True)),
                (
                    "answered_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "dialogue",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="collection.dialogue",
                    ),
                ),
                (
                    "participant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="help_requests",
                        to="collection.participant",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Payment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("base", "Base pay"), ("bonus", "Bonus")], max_length=20
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("not_due", "Nothing due"),
                            ("held", "Held for review"),
                            ("withheld", "Not paid after review"),
                            ("owed", "Owed"),
                            ("batched", "Being paid"),
                            ("paid", "Paid"),
                        ],
                        max_length=20,
                    ),
                ),
                ("amount", models.DecimalField(decimal_places=2, max_digits=10)),
                ("currency", models.CharField(max_length=3)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "participant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="payments",
                        to="collection.participant",
                    ),
                ),
                (
                    "payout",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="payments",
                        to="collection.payout",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Response",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("questionnaire", models.CharField(max_length=100)),
                (
                    "game",
                    models.PositiveSmallIntegerField(
                        help_text="From 1, or 0 at the end of the study."
                    ),
                ),
                (
                    "answers",
                    negolab.fields.OrderedJSONField(
                        help_text="Item name to answer. A skipped item is absent."
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "dialogue",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="responses",
                        to="collection.dialogue",
                    ),
                ),
                (
                    "participant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="responses",
                        to="collection.participant",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("key", models.UUIDField(help_text="Its job's.", unique=True)),
                ("figures", negolab.fields.OrderedJSONField(default=dict)),
                ("replaces", models.CharField(max_length=100)),
                (
                    "gate",
                    negolab.fields.OrderedJSONField(
                        help_text="Dropped once no chat can use it.", null=True
                    ),
                ),
                ("ranker", negolab.fields.OrderedJSONField(null=True)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "learner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rounds",
                        to="collection.learner",
                    ),
                ),
                (
                    "reader",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="negolab.trainedmodel",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SavedCatalogue",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200)),
                ("definition", negolab.fields.OrderedJSONField()),
                ("updated_at", models.DateTimeField(auto_now=True)),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="catalogues",
                        to="negolab.project",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SavedDomain",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=200)),
                ("definition", negolab.fields.OrderedJSONField()),
                ("updated_at", models.DateTimeField(auto_now=True)),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="domains",
                        to="negolab.project",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SavedPrompt",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("step", models.CharField(max_length=50)),
                ("definition", negolab.fields.OrderedJSONField()),
                ("updated_at", models.DateTimeField(auto_now=True)),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="prompts",
                        to="negolab.project",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Scheme",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "key",
                    models.CharField(help_text="Its name in files and commands.", max_length=100),
                ),
                ("title", models.CharField(max_length=200)),
                ("description", models.TextField(blank=True)),
                (
                    "unit",
                    models.CharField(
                        choices=[("turn", "Turn"), ("dialogue", "Dialogue")],
                        default="turn",
                        max_length=20,
                    ),
                ),
                (
                    "type",
                    models.CharField(
                        choices=[
                            ("acts", "Acts"),
                            ("set", "Set"),
                            ("single", "Single"),
                            ("ordinal", "Ordinal"),
                            ("vector", "Vector"),
                            ("spans", "Spans"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "options",
                    negolab.fields.OrderedJSONField(
                        default=list,
                        help_text="In order: objects with a name, and a definition and an example.",
                    ),
                ),
                (
                    "corpus",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="schemes",
                        to="collection.corpus",
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="schemes",
                        to="negolab.project",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Study",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slug", models.SlugField(help_text="The end of the workers' link.", unique=True)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("draft", "Draft"),
                            ("running", "Running"),
                            ("paused", "Paused"),
                            ("closed", "Closed"),
                        ],
                        default="draft",
                        max_length=20,
                    ),
                ),
                (
                    "closed_because",
                    models.CharField(blank=True, help_text="If it closed itself.", max_length=200),
                ),
                (
                    "draft",
                    negolab.fields.OrderedJSONField(
                        default=dict, help_text="A collection.studies.design.Design."
                    ),
                ),
                (
                    "secret",
                    models.CharField(
                        default=collection.models.studies.new_token,
                        help_text="Seeds assignment and completion codes.",
                        max_length=64,
                    ),
                ),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "corpus",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT,
                        related_name="studies",
                        to="collection.corpus",
                    ),
                ),
                (
                    "project",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="studies",
                        to="negolab.project",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "studies",
            },
        ),
        migrations.CreateModel(
            name="Reconciliation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("source", models.CharField(max_length=300)),
                (
                    "findings",
                    negolab.fields.OrderedJSONField(
                        help_text="collection.recruiters.reconciliation.Finding records."
                    ),
                ),
                ("made_at", models.DateTimeField()),
                (
                    "study",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reconciliation",
                        to="collection.study",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="PlatformId",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("platform", models.CharField(max_length=40)),
                ("worker_id", models.CharField(db_index=True, max_length=200)),
                (
                    "details",
                    negolab.fields.OrderedJSONField(
                        blank=True, default=dict, help_text="Such as the assignment's ID."
                    ),
                ),
                (
                    "participant",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="platform_id",
                        to="collection.participant",
                    ),
                ),
                (
                    "study",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="platform_ids",
                        to="collection.study",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="payout",
            name="study",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="payouts",
                to="collection.study",
            ),
        ),
        migrations.AddField(
            model_name="participant",
            name="study",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="participants",
                to="collection.study",
            ),
        ),
        migrations.CreateModel(
            name="Listing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("external_id", models.CharField(max_length=64, unique=True)),
                ("status", models.CharField(max_length=40)),
                ("places", models.PositiveIntegerField()),
                (
                    "cost",
                    models.DecimalField(
                        decimal_places=2, help_text="With fees and tax.", max_digits=12
                    ),
                ),
                ("currency", models.CharField(max_length=3)),
                (
                    "asked_at",
                    models.DateTimeField(
                        default=django.utils.timezone.now, help_text="The door's last sync."
                    ),
                ),
                (
                    "study",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="listing",
                        to="collection.study",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="learner",
            name="study",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="learners",
                to="collection.study",
            ),
        ),
        migrations.CreateModel(
            name="StudyVersion",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("design", negolab.fields.OrderedJSONField()),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "launched_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "study",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="versions",
                        to="collection.study",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="participant",
            name="version",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="participants",
                to="collection.studyversion",
            ),
        ),
        migrations.CreateModel(
            name="Tally",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("key", models.CharField(max_length=64)),
                ("stamp", models.CharField(max_length=64)),
                ("whole", models.BooleanField(help_text="Counted with no filter.")),
                ("counts", negolab.fields.OrderedJSONField()),
                (
                    "corpus",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tallies",
                        to="collection.corpus",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "tallies",
            },
        ),
        migrations.CreateModel(
            name="Turn",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("speaker", models.CharField(max_length=200)),
                ("text", models.TextField(blank=True)),
                ("event", models.CharField(blank=True, max_length=100)),
                (
                    "source",
                    models.CharField(
                        choices=[
                            ("human", "Human"),
                            ("rule", "Rule"),
                            ("model", "Model"),
                            ("import", "Import"),
                            ("simulation", "Simulation"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "author",
                    models.CharField(
                        blank=True, help_text="Who, or which version.", max_length=200
                    ),
                ),
                (
                    "client_key",
                    models.CharField(
                        blank=True, help_text="Makes a resend harmless.", max_length=64
                    ),
                ),
                ("meta", negolab.fields.OrderedJSONField(blank=True, default=dict)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "dialogue",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="turns",
                        to="collection.dialogue",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Revision",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("text", models.TextField()),
                (
                    "source",
                    models.CharField(
                        choices=[
                            ("human", "Human"),
                            ("rule", "Rule"),
                            ("model", "Model"),
                            ("import", "Import"),
                            ("simulation", "Simulation"),
                        ],
                        max_length=20,
                    ),
                ),
                ("author", models.CharField(max_length=200)),
                ("meta", negolab.fields.OrderedJSONField(blank=True, default=dict)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "user",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "turn",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="revisions",
                        to="collection.turn",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Label",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "value",
                    negolab.fields.OrderedJSONField(
                        blank=True, help_text="Null takes back an earlier label.", null=True
                    ),
                ),
                (
                    "source",
                    models.CharField(
                        choices=[
                            ("human", "Human"),
                            ("rule", "Rule"),
                            ("model", "Model"),
                            ("import", "Import"),
                            ("simulation", "Simulation"),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "author",
                    models.CharField(
                        blank=True, help_text="Who, or which version.", max_length=200
                    ),
                ),
                (
                    "task",
                    models.CharField(
                        choices=[
                            ("given", "Came with the text"),
                            ("live", "Read during the chat"),
                            ("predicted", "Proposed afterwards"),
                            ("blind", "Labelled blind"),
                            ("verified", "Corrected a suggestion"),
                            ("adjudicated", "Adjudicated"),
                        ],
                        max_length=20,
                    ),
                ),
                ("confidence", models.FloatField(blank=True, null=True)),
                ("meta", negolab.fields.OrderedJSONField(blank=True, default=dict)),
                ("names", models.TextField(blank=True)),
                ("standing", models.BooleanField(default=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "dialogue",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="labels",
                        to="collection.dialogue",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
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
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="labels",
                        to="collection.scheme",
                    ),
                ),
                (
                    "turn",
                    models.ForeignKey(
                        blank=True,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="labels",
                        to="collection.turn",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Step",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[("understand", "Understand"), ("choose", "Choose")], max_length=20
                    ),
                ),
                (
                    "turn_number",
                    models.PositiveIntegerField(help_text="The turn to read, or the one to write."),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("decided", "Decided"),
                            ("timed_out", "Timed Out"),
                            ("superseded", "Superseded"),
                        ],
                        default="waiting",
                        max_length=20,
                    ),
                ),
                (
                    "shown",
                    negolab.fields.OrderedJSONField(
                        help_text="The automatic reading, or the move and its wordings."
                    ),
                ),
                ("chosen", negolab.fields.OrderedJSONField(blank=True, null=True)),
                ("opened_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("claimed_at", models.DateTimeField(blank=True, null=True)),
                ("deadline", models.DateTimeField()),
                ("closed_at", models.DateTimeField(blank=True, null=True)),
                (
                    "wizard",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "chat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="steps",
                        to="collection.chat",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("speaker", models.CharField(max_length=200)),
                (
                    "token",
                    models.CharField(
                        default=collection.models.studies.new_token, max_length=64, unique=True
                    ),
                ),
                ("seen_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "participant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="collection.participant",
                    ),
                ),
                (
                    "chat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="collection.chat",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Inference",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "task",
                    models.CharField(
                        choices=[("move", "Move"), ("read", "Read"), ("word", "Word")],
                        max_length=20,
                    ),
                ),
                ("turn_number", models.PositiveIntegerField()),
                ("model", models.CharField(help_text="A trained model's name.", max_length=100)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("answered", "Answered"),
                            ("failed", "Failed"),
                            ("timed_out", "Timed Out"),
                            ("superseded", "Superseded"),
                        ],
                        db_index=True,
                        default="waiting",
                        max_length=20,
                    ),
                ),
                (
                    "request",
                    negolab.fields.OrderedJSONField(
                        blank=True, help_text="Kept only while it waits.", null=True
                    ),
                ),
                ("answer", negolab.fields.OrderedJSONField(blank=True, null=True)),
                ("error", models.TextField(blank=True)),
                ("opened_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("deadline", models.DateTimeField()),
                ("closed_at", models.DateTimeField(blank=True, null=True)),
                (
                    "chat",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="inferences",
                        to="collection.chat",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="chat",
            name="learner",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="collection.learner",
            ),
        ),
        migrations.AddField(
            model_name="chat",
            name="project",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="chats",
                to="negolab.project",
            ),
        ),
        migrations.AddField(
            model_name="chat",
            name="round",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="collection.round",
                to_field="key",
            ),
        ),
        migrations.AddField(
            model_name="chat",
            name="study",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="chats",
                to="collection.study",
            ),
        ),
        migrations.AddField(
            model_name="chat",
            name="study_version",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="chats",
                to="collection.studyversion",
            ),
        ),
        migrations.AddIndex(
            model_name="dialogue",
            index=models.Index(
                models.F("corpus"),
                models.F("status"),
                models.F("source"),
                models.F("excluded"),
                name="dialogue_census",
            ),
        ),
        migrations.AddConstraint(
            model_name="dialogue",
            constraint=models.UniqueConstraint(
                models.F("corpus"), models.F("key"), name="dialogue_stored_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="corpus",
            constraint=models.UniqueConstraint(
                models.F("project"), models.F("name"), name="corpus_named_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="duty",
            constraint=models.UniqueConstraint(
                models.F("project"), models.F("wizard"), name="one_duty_each"
            ),
        ),
        migrations.AddConstraint(
            model_name="payment",
            constraint=models.UniqueConstraint(
                models.F("participant"), models.F("kind"), name="payment_owed_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="payment",
            constraint=models.CheckConstraint(
                condition=models.Q(("amount__gte", 0)), name="payment_not_negative"
            ),
        ),
        migrations.AddConstraint(
            model_name="payment",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("payout", None), ("state__in", ("batched", "paid")), _connector="OR"
                ),
                name="payment_never_owed_again",
            ),
        ),
        migrations.AddConstraint(
            model_name="response",
            constraint=models.UniqueConstraint(
                models.F("participant"),
                models.F("questionnaire"),
                models.F("game"),
                name="answered_once",
            ),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(
                models.F("learner"), models.F("number"), name="round_numbered_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="savedcatalogue",
            constraint=models.UniqueConstraint(
                models.F("project"), models.F("name"), name="catalogue_named_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="saveddomain",
            constraint=models.UniqueConstraint(
                models.F("project"), models.F("name"), name="domain_named_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="savedprompt",
            constraint=models.UniqueConstraint(
                models.F("project"), models.F("step"), name="one_prompt_a_step"
            ),
        ),
        migrations.AddConstraint(
            model_name="scheme",
            constraint=models.UniqueConstraint(
                models.F("corpus"), models.F("key"), name="scheme_named_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="scheme",
            constraint=models.UniqueConstraint(
                models.F("project"),
                models.F("key"),
                condition=models.Q(("corpus", None)),
                name="template_named_once",
            ),
        ),
        migrations.AddConstraint(
            model_name="platformid",
            constraint=models.UniqueConstraint(
                models.F("study"),
                models.F("platform"),
                models.F("worker_id"),
                name="worker_enrolled_once",
            ),
        ),
        migrations.AddConstraint(
            model_name="payout",
            constraint=models.UniqueConstraint(
                models.F("study"), models.F("number"), name="payout_numbered_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="learner",
            constraint=models.UniqueConstraint(
                models.F("study"),
                models.F("cohort"),
                models.F("condition"),
                models.F("game"),
                name="one_learner_each",
            ),
        ),
        migrations.AddConstraint(
            model_name="studyversion",
            constraint=models.UniqueConstraint(
                models.F("study"),
                models.F("number"),
                condition=models.Q(("number__gt", 0)),
                name="version_numbered_once",
            ),
        ),
        migrations.AddIndex(
            model_name="participant",
            index=models.Index(
                models.F("study"),
                models.F("cohort"),
                models.F("holds_place"),
                models.F("condition"),
                name="place_by_condition",
            ),
        ),
        migrations.AddIndex(
            model_name="participant",
            index=models.Index(
                models.F("stage"), models.F("stage_at"), name="participant_by_stage"
            ),
        ),
        migrations.AddConstraint(
            model_name="tally",
            constraint=models.UniqueConstraint(
                models.F("corpus"), models.F("key"), name="tally_kept_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="turn",
            constraint=models.UniqueConstraint(
                models.F("dialogue"), models.F("number"), name="turn_numbered_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="turn",
            constraint=models.UniqueConstraint(
                models.F("dialogue"),
                models.F("speaker"),
                models.F("client_key"),
                condition=models.Q(("client_key", ""), _negated=True),
                name="turn_sent_once",
            ),
        ),
        migrations.AddIndex(
            model_name="label",
            index=models.Index(models.F("turn"), models.F("scheme"), name="label_by_turn"),
        ),
        migrations.AddIndex(
            model_name="label",
            index=models.Index(models.F("dialogue"), models.F("scheme"), name="label_by_dialogue"),
        ),
        migrations.AddIndex(
            model_name="label",
            index=models.Index(models.F("scheme"), models.F("id"), name="newest_label"),
        ),
        migrations.AddConstraint(
            model_name="label",
            constraint=models.UniqueConstraint(
                models.F("turn"),
                models.F("scheme"),
                condition=models.Q(("task", "live")),
                name="turn_read_once",
            ),
        ),
        migrations.AddConstraint(
            model_name="step",
            constraint=models.UniqueConstraint(
                models.F("chat"), condition=models.Q(("status", "waiting")), name="one_step_waits"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                models.F("chat"), models.F("speaker"), name="seat_taken_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="inference",
            constraint=models.UniqueConstraint(
                models.F("chat"),
                models.F("task"),
                models.F("turn_number"),
                name="inference_asked_once",
            ),
        ),
        migrations.AddIndex(
            model_name="chat",
            index=models.Index(
                models.F("project"), condition=models.Q(("ended_at", None)), name="chat_in_progress"
            ),
        ),
        migrations.AddIndex(
            model_name="chat",
            index=models.Index(
                models.F("study"),
                condition=models.Q(("learner__isnull", False), ("taken_in", False)),
                name="chat_to_take_in",
            ),
        ),
    ]
