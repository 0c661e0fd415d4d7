punctual:Crossing[minutesLate -> 20; storm -> false].
calm:Crossing[minutesLate -> 60; storm -> false].
stormy:Crossing[minutesLate -> 75; storm -> true].
expect false: punctual:Refunded.
expect true: calm:Refunded.
// Whoever wrote this case overlooked the exception.
expect true: stormy:Refunded.
