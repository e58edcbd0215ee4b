"""What each service offers, read from its operations' signatures. It knows no protocol."""
