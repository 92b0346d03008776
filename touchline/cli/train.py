"""`touchline train`: registers one command for each way of learning offline."""

import typer

train = typer.Typer(rich_markup_mode=None, help="Learn offline. Every run can be resumed.")
