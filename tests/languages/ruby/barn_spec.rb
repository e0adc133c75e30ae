RSpec.describe Farm::Barn, type: :model do
  let(:barn) { described_class.new }
  before { barn.open }

  describe "#sweep!" do
    context 'when it is full' do
      it "keeps #{count} bales", :slow do
        total = 1
      end
      it("is quick") { expect(1).to eq 1 }
      it { is_expected.to be_valid }
      it "is pending"
    end
  end

  shared_examples "a building" do
    def helper; end
  end
end

class BarnTest < ActiveSupport::TestCase
  test "opens" do
    assert task(name: "phantom")
  end
  has_many :bales, dependent: :destroy
  scope :full, -> { where(full: true) }
end
namespace :db do
  desc "Fills the barn"
  task :fill, [:n] => :environment do
  end
  task empty: :environment do
  end
  task :default => :fill
end
