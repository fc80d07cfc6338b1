"""Discord, as every feature meets it: the request gate, answers, buttons and translations."""
