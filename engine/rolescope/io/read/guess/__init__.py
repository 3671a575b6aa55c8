"""Every guess about a table. The readers in ``tables`` follow what is proposed here.

Convention decides. A guess departs from it only on proof, and in doubt it raises ``ColumnError``
with the options that it would propose.
"""
