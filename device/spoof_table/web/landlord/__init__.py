"""The pages behind the landlord's PIN."""
