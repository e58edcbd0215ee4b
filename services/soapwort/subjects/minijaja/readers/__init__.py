"""Reading MiniJaJa programs and JajaCode listings."""
