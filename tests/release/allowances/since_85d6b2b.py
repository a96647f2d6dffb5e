"""What has changed on purpose since release 85d6b2b. Each names the fault that it mends."""

ALLOWANCES = ()
