"""What each report holds. They load apart, as a command needs only one."""
