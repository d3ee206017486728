# A queue around LWP::RobotUA. Usage: lwp.pl URL...
use strict;
use warnings;
use HTML::LinkExtor;
use LWP::RobotUA;

my $agent = LWP::RobotUA->new('LWPRobot/1.0', 'crawler@example.org');
$agent->delay(0);
$agent->env_proxy;
my @queue = @ARGV;
my %seen = map { $_ => 1 } @queue;

while (my $url = shift @queue) {
    my $response = $agent->get($url);
    next unless $response->is_success && $response->content_is_html;
    my $links = HTML::LinkExtor->new(undef, $response->base);
    $links->parse($response->decoded_content // '')->eof;
    for ($links->links) {
        my ($tag, %attributes) = @$_;
        next if $tag eq 'form';
        for my $link (grep { ($_->scheme // '') =~ /^https?$/ } values %attributes) {
            $link->fragment(undef);
            push @queue, "$link" unless $seen{$link}++;
        }
    }
}
