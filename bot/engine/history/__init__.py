"""The past, rebuilt from timestamps: what each wait was for, and how it would have gone under other limits.

Times in this package are seconds since the epoch.
"""
