from arcani.text.dispatch import dispatch
from arcani.text.document import as_text
from arcani.text.report import report_of


def dispatch_of(view):
    return as_text(dispatch(report_of(view), view.theme))
