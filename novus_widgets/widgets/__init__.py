"""The interactive widgets. They show and edit values, and contain no game arithmetic."""
