"""Runs many independent tasks on all cores or a cluster, in a way that can be stopped and resumed."""

from harness.campaign.options import CampaignOptions
from harness.campaign.runner import Progress, run_campaign
from harness.campaign.tasks import CampaignError

__all__ = ["CampaignError", "CampaignOptions", "Progress", "run_campaign"]
