one:Driver[resident -> true; cars -> 1].
two:Driver[resident -> true; cars -> 2].
expect true: one:PermitHolder.
expect false: two:PermitHolder.
