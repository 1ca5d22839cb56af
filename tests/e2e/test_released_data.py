"""What users made with each release, or wrote for it, gives the results and grades that it gave then."""
import pytest

from released import RELEASES, Stage

pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def test_a_data_folder_opens_whole(release, cold_judge, services):
    Stage(release, cold_judge, services).serve().replay("stored")


@pytest.mark.parametrize("scenario", ["packs", "course", "languages"])
def test_files_mean_what_they_meant(release, scenario, cold_judge, services):
    Stage(release, cold_judge, services).replay(scenario)
