world open.
f:flow#Flow[flow#start -> fork].
fork:flow#Branch[flow#ifSlot -> s; flow#to -> loop; flow#otherwise -> dead; flow#ifUnknown -> typo].
loop:flow#Say[flow#text -> "Again"; flow#next -> loop].
dead:flow#Say[flow#text -> "Stuck"].
island:flow#Say[flow#text -> "Alone"; flow#next -> flow#end].

// Row: step undefined, unreachable, without exit, or in a cycle
expect true: loop[flow#fault -> ?_] AND dead[flow#fault -> ?_] AND typo[flow#fault -> ?_].
expect true: frame#record[frame#tuple(violation#flow, island, ?_) -> true].
expect true: workflow[status -> "interrupted"].
expect unknown: (fork[flow#fault -> ?_] OR ?_:flow#Active).

// Row: step of two kinds
g:flow#Flow[flow#start -> mixed].
mixed:flow#Say[flow#text -> "Hello"; flow#next -> flow#end].
mixed:flow#Action.
expect true: mixed[flow#fault -> "this step is of two kinds; make it two steps"].
