CFLAGS = -O2 -Wall

libsqueeze.a: squeeze.o
	$(AR) rcs $@ $^
