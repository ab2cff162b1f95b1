"""Checks that SDS works on this computer."""
