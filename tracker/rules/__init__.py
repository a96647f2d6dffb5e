"""The games' arithmetic: dice, pools, tables, odds and coins. Pure, and knows no campaign."""
