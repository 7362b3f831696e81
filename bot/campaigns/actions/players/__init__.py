"""The people in a campaign, and what they keep."""
