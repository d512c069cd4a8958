"""Alembic's entry point. It runs inside the transaction that `upgrade.migrate` passes in."""

from alembic import context

context.configure(
    connection=context.config.attributes["connection"],
    version_table="arcani_version",
    transactional_ddl=True,
)
context.run_migrations()
