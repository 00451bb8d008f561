import torch
from torch.utils.cpp_extension import load

import built

for module in built, load("loaded", ["scale.cu"], build_directory="build"):
    for device in ["cpu"] + ["cuda"] * torch.cuda.is_available():
        values = torch.arange(300.0, device=device)
        assert torch.equal(module.scale(values, 2), values * 2)
        assert module.item(values[7]) == 7
    try:
        module.refuse()
    except RuntimeError as error:
        assert "refused" in str(error)
        print(f"{module.__name__}: compiled by {module.compiler}")
