expect true: millLane:ShortNotice.
expect true: quayside[leaseProblem -> "quote not found in the source"].
expect unknown: quayside:ShortNotice.
expect true: oldForge[sensor#callFailed -> ?_].
expect unknown: oldForge[noticeMonths -> ?_].
