"""The append-only log. Projections are disposable, so no migration holds them."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.execute("PRAGMA application_id = 1112822347")  # BTRK
    op.create_table(
        "entries",
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("recorded_at", sa.String, nullable=False),
        sa.Column("session", sa.Integer),
        sa.Column("command", sa.String, nullable=False),
        sa.Column("events", sa.String, nullable=False),
        sa.Column("hash", sa.String, nullable=False),
    )
    op.create_index("controls", "entries", ["number"], sqlite_where=sa.text("kind != 'game'"))
    refuse = "BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END"
    op.execute(f"CREATE TRIGGER entries_no_update BEFORE UPDATE ON entries {refuse}")
    op.execute(f"CREATE TRIGGER entries_no_delete BEFORE DELETE ON entries {refuse}")
    # INSERT OR REPLACE would get past the other two.
    op.execute(
        "CREATE TRIGGER entries_in_order BEFORE INSERT ON entries "
        f"WHEN NEW.number != (SELECT coalesce(max(number), 0) + 1 FROM entries) {refuse}"
    )
