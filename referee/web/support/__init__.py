"""What every screen needs: access, security, errors, assets and templating."""
