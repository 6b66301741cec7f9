

from mutmut.mutation.trampoline import wrap_in_trampoline as _mutmut_mutated, MutantDict
mutants_x_cost__mutmut: MutantDict = {}  # type: ignore
@_mutmut_mutated(mutants_x_cost__mutmut)
def cost(weight):
    if weight > 20:
        return weight * 2
    return 5
def x_cost__mutmut_orig(weight):
    if weight > 20:
        return weight * 2
    return 5
def x_cost__mutmut_1(weight):
    if weight >= 20:
        return weight * 2
    return 5
def x_cost__mutmut_2(weight):
    if weight > 21:
        return weight * 2
    return 5
def x_cost__mutmut_3(weight):
    if weight > 20:
        return weight / 2
    return 5
def x_cost__mutmut_4(weight):
    if weight > 20:
        return weight * 3
    return 5
def x_cost__mutmut_5(weight):
    if weight > 20:
        return weight * 2
    return 6

mutants_x_cost__mutmut['_mutmut_orig'] = x_cost__mutmut_orig # type: ignore # mutmut generated
mutants_x_cost__mutmut['x_cost__mutmut_1'] = x_cost__mutmut_1 # type: ignore # mutmut generated
mutants_x_cost__mutmut['x_cost__mutmut_2'] = x_cost__mutmut_2 # type: ignore # mutmut generated
mutants_x_cost__mutmut['x_cost__mutmut_3'] = x_cost__mutmut_3 # type: ignore # mutmut generated
mutants_x_cost__mutmut['x_cost__mutmut_4'] = x_cost__mutmut_4 # type: ignore # mutmut generated
mutants_x_cost__mutmut['x_cost__mutmut_5'] = x_cost__mutmut_5 # type: ignore # mutmut generated
mutants_xǁParcelǁ__init____mutmut: MutantDict = {}  # type: ignore
mutants_xǁParcelǁis_letter__mutmut: MutantDict = {}  # type: ignore


# Letters go by post.
class Parcel:
    @_mutmut_mutated(mutants_xǁParcelǁ__init____mutmut)
    def __init__(self, weight):
        self.weight = weight
    def xǁParcelǁ__init____mutmut_orig(self, weight):
        self.weight = weight
    def xǁParcelǁ__init____mutmut_1(self, weight):
        self.weight = None

    @_mutmut_mutated(mutants_xǁParcelǁis_letter__mutmut)
    def is_letter(self):
        return self.weight < 1  # kg

    def xǁParcelǁis_letter__mutmut_orig(self):
        return self.weight < 1  # kg

    def xǁParcelǁis_letter__mutmut_1(self):
        return self.weight <= 1  # kg

    def xǁParcelǁis_letter__mutmut_2(self):
        return self.weight < 2  # kg

mutants_xǁParcelǁ__init____mutmut['_mutmut_orig'] = Parcel.xǁParcelǁ__init____mutmut_orig # type: ignore # mutmut generated
mutants_xǁParcelǁ__init____mutmut['xǁParcelǁ__init____mutmut_1'] = Parcel.xǁParcelǁ__init____mutmut_1 # type: ignore # mutmut generated

mutants_xǁParcelǁis_letter__mutmut['_mutmut_orig'] = Parcel.xǁParcelǁis_letter__mutmut_orig # type: ignore # mutmut generated
mutants_xǁParcelǁis_letter__mutmut['xǁParcelǁis_letter__mutmut_1'] = Parcel.xǁParcelǁis_letter__mutmut_1 # type: ignore # mutmut generated
mutants_xǁParcelǁis_letter__mutmut['xǁParcelǁis_letter__mutmut_2'] = Parcel.xǁParcelǁis_letter__mutmut_2 # type: ignore # mutmut generated
