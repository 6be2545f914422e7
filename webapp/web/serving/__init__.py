"""What every answer needs: addresses, language, headers, refusals and heavy work."""
