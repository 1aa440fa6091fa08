"""What each player is called: as typed on the pages, and told apart on the OLED and by voice."""
