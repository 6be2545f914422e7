"""What every answer needs: addresses, language, headers, refusals, the cache and turns."""
