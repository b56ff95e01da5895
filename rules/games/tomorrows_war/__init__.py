"""Tomorrow's War, under the Balance Project's points."""
