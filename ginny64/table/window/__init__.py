"""The card table in a pygame window."""

import ginny64.ui  # noqa: F401  (it must come before pygame)
