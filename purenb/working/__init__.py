"""The record of a calculation, and its layout. There is no probability theory here."""
