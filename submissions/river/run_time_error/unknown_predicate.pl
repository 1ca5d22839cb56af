% With no initialization directive, main/0 is called. Its error must not pass for a clean exit.
main :- read_integer(Foxes), ferry(Foxes).
