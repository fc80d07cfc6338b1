"""Results, ratings, /stats and /leaderboard."""
