"""Starting and checking a language pack, and saying what a build lacked for want of one."""
