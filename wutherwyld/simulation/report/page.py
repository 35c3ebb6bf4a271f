"""Draws a report as one HTML page, which runs no script and fetches nothing."""

import re

from jinja2 import Environment, PackageLoader, StrictUndefined

from wutherwyld.diagnostics.printable import printable
from wutherwyld.project.outputs import HTML_COMMENT, SealedOutput
from wutherwyld.simulation.report import charts
from wutherwyld.simulation.report.model import Report, Share, WinRate
from wutherwyld.text.counts import percent

REPORT_FILE = SealedOutput(
    "simulate",
    HTML_COMMENT,
    re.compile(
        rb'<!doctype html>\n<html lang="en">\n(<.*\n){3}<title>.*: balance</title>\n<style>'
    ),
)


def as_page(report: Report) -> str:
    environment = Environment(
        loader=PackageLoader(__package__, "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(percent=percent, exact_percent="{:.1%}".format)
    environment.tests.update(
        share=lambda cell: isinstance(cell, Share), win_rate=lambda cell: isinstance(cell, WinRate)
    )
    template = environment.get_template("page.html.jinja")
    return printable(template.render(report=report, plot=charts.PLOT))
