from setuptools import setup
from torch.utils.cpp_extension import BuildExtension, CUDAExtension

setup(name="built", ext_modules=[CUDAExtension("built", ["scale.cu"])], cmdclass={"build_ext": BuildExtension})
