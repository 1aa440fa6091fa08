"""Hot potato: say a word that fits the theme, and pass it on before the bang."""
