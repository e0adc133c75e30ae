package Harbor::Boat;
use strict;
use parent 'Harbor::Vessel';
use Harbor::Tides qw(high);
use constant LIMIT => 3;
use constant { LOW => 1, HIGH => 2 };
our $VERSION = '1.0';
my %berths;

# Ties it up.
sub moor {
    my ($self, $at) = @_;
    $self->tie(high($at));
    Harbor::Log::write("x");
}

package Harbor::Rope {
    sub knot($size) { return &pull($size) }
}

subtest 'moors' => sub { ok 1 };

=head1 NAME

sub ghost {}

=cut
