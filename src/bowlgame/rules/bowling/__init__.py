"""The games whose sheets have strikes and spares."""
