import numpy as np
from scipy.special import expit, softmax

from learners import EnderClassifier, EnderRegressor
from tests.learners.conformance import ClassifierConformance, Conformance


class TestClassifier(ClassifierConformance):
    def make(self, **parameters):
        return EnderClassifier(12, pool_size=30, random_state=0, **parameters)

    def recompute(self, model, rules):
        if len(model.classes_) == 2:
            score = model.intercept_ + sum(rule.response for rule in rules)
            return expit([-score, score])
        votes = [[rule.response[label] for label in model.classes_] for rule in rules]
        return softmax(model.intercept_ + np.sum(votes, axis=0))


class TestRegressor(Conformance):
    def make(self, **parameters):
        return EnderRegressor(12, pool_size=30, random_state=0, **parameters)

    def recompute(self, model, rules):
        return model.intercept_ + sum(rule.response for rule in rules)
