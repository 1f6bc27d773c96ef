"""A page's lead as plain text."""

from wekagen.report.page._blocks import Claim, Lead


def lead_text(lead: Lead) -> str:
    """The words of the report's first screen. Nothing is drawn."""
    opening = "\n".join(filter(None, [lead.summary, lead.warning]))
    return "\n\n".join(filter(None, [opening, "\n".join(map(_claim_text, lead.claims))]))


def _claim_text(claim: Claim) -> str:
    text = f"- {claim.text} [{claim.badge}]" if claim.badge else f"- {claim.text}"
    return f"{text}\n  {claim.evidence}" if claim.evidence else text
