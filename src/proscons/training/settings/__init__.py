"""The checked settings that a recipe is made of. A recipe file is flat; `training/recipe.py` sorts its keys."""
