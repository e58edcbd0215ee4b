"""The operations on MiniJaJa programs and JajaCode listings."""
