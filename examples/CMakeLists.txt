# Each example needs only a compiler.
